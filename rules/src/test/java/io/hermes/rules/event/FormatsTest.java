package io.hermes.rules.event;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.crds.collector.Format;
import io.hermes.rules.explain.SafeText;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
    private static final String PARTS = """
            --b
            Content-Disposition: form-data; name="名"

            one
            two
            --b
            Content-Disposition: form-data; name=meta
            Content-Type: application/json

            [1]
            --b
            Content-Disposition: form-data; name=meta

            x
            --b
            Content-Disposition: form-data; name="doc"; filename="a;b.bin"
            Content-Type: image/png

            \0
            --b--
            """.replace("\n", "\r\n");

    private static List<Message> read(Format format, String charset, String type, byte[] bytes) {
        return BodyFormat.of(format, charset).read(Message.of(Body.of(bytes, type)), 3);
    }

    /** Each message's payload as JSON with single quotes, as a pod reads it from the store, or else its problem. */
    private static String shown(List<Message> messages) {
        return messages.stream()
                .map(message -> {
                    Body stored = Body.of(message.body().bytes(), message.body().storedType());
                    return message.problem() != null
                            ? message.problem()
                            : stored.problem()
                                    .orElse(Json.text(stored.payload()).replace('"', '\''));
                })
                .collect(Collectors.joining(" / "));
    }

    // The columns: format, charset, content type, the charset that it is written in, the body with ~ for a line feed.
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Auto      |          | application/json                   | UTF-8    | ``                          | null
            Json      |          | text/plain                         | UTF-8    | {"a": 1}                    | {'a':1}
            Json      |          | text/plain; charset=gbk            | GBK      | {"a": "中"}                 | {'a':'中'}
            Text      |          | application/json                   | UTF-8    | {broken                     | '{broken'
            Text      | GBK      | application/xml                    | GBK      | <中                         | '<中'
            Auto      |          | text/plain                         | x-UTF-16LE-BOM | ü                     | 'ü'
            Auto      | UTF-16LE |                                    | UTF-16LE | ü                           | 'ü'
            Auto      | GBK      |                                    | GBK      | {"a": "中"}                 | {'a':'中'}
            Auto      | GBK      | text/plain; charset=utf-8          | UTF-8    | 中文                        | '中文'
            Auto      | GBK      | text/plain; charset=utf-8          | GBK      | 中文                        | '中文'
            Auto      | GBK      | application/json; charset=utf-8    | GBK      | {"a": "中文"}               | {'a':'中文'}
            Auto      |          | image/png; charset=utf-8           | UTF-8    | x                           | 'x'
            Form      |          | text/plain                         | UTF-8    | a=50%&b=%zz+%41             | {'a':'50%','b':'%zz A'}
            Form      |          | a/b; charset=windows-1252          | UTF-8    | a=%80                       | {'a':'€'}
            Form      |          |                                    | UTF-8    | a=%80&charset=windows-1252  | {'a':'€','charset':'windows-1252'}
            Form      | GBK      |                                    | UTF-8    | a=%D6%D0%86%B4%EAF          | {'a':'中喆闒'}
            Auto      |          | application/x-www-form-urlencoded; text/html; charset=utf-8 | UTF-8 | a=%D6%D0&charset=GBK | {'a':'中','charset':'GBK'}
            Auto      |          | application/soap+xml               | UTF-8    | <s:a xmlns:s="u" s:id="1">~<b>x</b><b/></s:a> | {'a':{'@id':'1','b':['x','']}}
            Auto      |          | text/xml                           | UTF-8    | <a k="v"><![CDATA[<]]>&amp;&#x4e2d;<!-- c --></a> | {'a':{'@k':'v','#text':'<&中'}}
            Xml       |          | text/plain                         | GBK      | <?xml version="1.0" encoding="GBK"?><a>中</a> | {'a':'中'}
            Xml       |          |                                    | UTF-8    | <?xml version="1.0" encoding="utf-16"?><a>中</a> | {'a':'中'}
            Xml       |          |                                    | UTF-16   | <a>中</a>                   | {'a':'中'}
            Xml       |          |                                    | UTF-8    | <!DOCTYPE a SYSTEM "absent.dtd"><a>1</a> | {'a':'1'}
            Auto      |          | application/x-ndjson               | UTF-8    | {"a": 1}~ ~[2]~3            | {'a':1} / [2] / 3
            JsonLines | UTF-16LE |                                    | UTF-16LE | {"a": "ਊ"}~2~               | {'a':'ਊ'} / 2
            Auto      |          | text/csv                           | UTF-8    | \uFEFFa,b~1,"x,~""y"" z"~~ 2,~ | {'a':'1','b':'x,\\n\\'y\\' z'} / {'a':' 2','b':''}
            Csv       | GBK      | application/vnd.ms-excel           | GBK      | 名,名~中,文                 | {'名':['中','文']}
            Csv       |          |                                    | UTF-8    | \uFEFFsep=;~;~a;b~1,5;2~;~   | {'a':'1,5','b':'2'}
            Csv       |          |                                    | UTF-8    | a,b~                        | ``
            """)
    void aBodyGivesItsFields(Format format, String charset, String type, String writtenIn, String body, String fields) {
        byte[] bytes = body.replace('~', '\n').getBytes(Charset.forName(writtenIn));

        assertThat(shown(read(format, charset, type, bytes))).isEqualTo(fields);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Auto      | text/plain                  | aü               | not valid UTF-8: byte 2 does not fit
            Auto      | text/plain; charset=ascii   | aü               | not valid US-ASCII: byte 2 does not fit
            Auto      | application/json            | {"a": "ü"}       | not valid UTF-8: byte 8 does not fit
            Auto      | application/json; charset=gbk | {"a": "ü"}     | not valid GBK: byte 8 does not fit
            Form      |                             | a=%FC            | not valid UTF-8: a field of the form does not fit
            Xml       |                             | <a>ü</a>         | not valid UTF-8
            Xml       |                             | <a><b></a>       | at line 1, column 9
            Xml       |                             | <a/><b/>         | not valid XML
            Csv       |                             | a~"open          | not valid CSV: Missing closing quote
            Csv       |                             | a,b~1~1,2        | the row has 1 cells, and the first row names 2; put a cell that holds a comma in quotes / {'a':'1','b':'2'}
            Csv       |                             | a~1~2~3~4        | more than 3 records
            JsonLines |                             | 1~2~3~4          | more than 3 records
            JsonLines |                             | 1~{~3            | column 2 / 3
            Multipart |                             | hello            | names no boundary
            Auto      | multipart/form-data; boundary=b | hello        | not valid multipart
            Auto      | multipart/form-data; boundary=b | --b~~cut     | not valid multipart
            """)
    void aBodyThatCannotBeReadSaysWhy(Format format, String type, String body, String problem) {
        assertThat(shown(read(format, null, type, body.replace('~', '\n').getBytes(ISO_8859_1))))
                .contains(problem);
    }

    @ParameterizedTest
    @CsvSource({"Auto, multipart/form-data; boundary=b", "Multipart,"})
    void multipartGivesTextJsonAndFiles(Format format, String type) {
        assertThat(shown(read(format, null, type, PARTS.getBytes(UTF_8))))
                .isEqualTo("{'名':'one\\r\\ntwo','meta':[[1],'x'],'doc':{'filename':'a;b.bin',"
                        + "'contentType':'image/png','size':1,'encoding':'base64','content':'AA=='}}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"a,b~1 | the row has 1 cells", "a~1~2~3~4 | more than 3 records"})
    void aProblemThatOnlyCountsIsShownUnderRedaction(String body, String problem) {
        String found =
                shown(read(Format.Csv, null, null, body.replace('~', '\n').getBytes(UTF_8)));

        assertThat(SafeText.ofProblem(found)).contains(problem);
        assertThat(SafeText.ofProblem(found + " 4111")).doesNotContain("4111");
    }

    @Test
    void xmlResolvesNoEntity(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("own.txt"), "from-the-file");
        Path dtd = Files.writeString(folder.resolve("own.dtd"), "<!ENTITY e 'from-the-dtd'>");
        for (String doctype : List.of(
                "[<!ENTITY e 'inline'>]",
                "[<!ENTITY e SYSTEM '" + file.toUri() + "'>]",
                "SYSTEM '" + dtd.toUri() + "'",
                "[<!ENTITY % p SYSTEM '" + dtd.toUri() + "'> %p;]")) {
            for (String root : List.of("<a>&e;</a>", "<a k='&e;'/>")) {
                Body body = Body.of(("<!DOCTYPE a " + doctype + ">" + root).getBytes(UTF_8), "text/xml");

                assertThat(body.problem().orElse(Json.text(body.payload())))
                        .as(doctype + root)
                        .startsWith("the body is not valid XML");
            }
        }
    }

    @Test
    void nestingPartsAndRepeatedNamesAreBounded() {
        String deepest = "<a>".repeat(Xml.MAX_DEPTH) + "</a>".repeat(Xml.MAX_DEPTH);
        String parts = "--b\r\nContent-Disposition: form-data; name=a\r\n\r\n1\r\n".repeat(Multipart.MAX_PARTS + 1);
        var wide = Message.of(Body.of(("n".repeat(40_000) + "\n1".repeat(1000)).getBytes(UTF_8), "text/csv"));

        assertThat(shown(read(Format.Xml, null, null, deepest.getBytes(UTF_8)))).startsWith("{'a':");
        assertThat(shown(read(Format.Xml, null, null, "<a>".repeat(100_000).getBytes(UTF_8))))
                .contains("nested more than 100 deep");
        assertThat(shown(read(Format.Multipart, null, null, (parts + "--b--").getBytes(UTF_8))))
                .contains("more than 1000 parts");
        assertThat(shown(Records.of(wide, 10_000))).contains("32 MiB");
    }

    @Test
    void aDamagedBodyIsReadOrHasAProblem() {
        var random = new Random(20);
        Map<Format, String> samples = Map.of(
                Format.Multipart, PARTS,
                Format.Xml,
                        "<?xml version='1.0'?><!DOCTYPE a [<!ENTITY e 'x'>]><a xmlns:p='u' p:k='v'><![CDATA[x]]>&#65;</a>",
                Format.Csv, "a,b\n\"1\",2\r\n",
                Format.Form, "a=%41&charset=GBK&b=%D6%D0");
        samples.forEach((format, sample) -> {
            for (int i = 0; i < 1000; i++) {
                byte[] bytes = sample.getBytes(UTF_8);
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(i % 2 == 0 ? 128 : 256);
                byte[] damaged = Arrays.copyOf(bytes, i % 3 == 0 ? random.nextInt(bytes.length) : bytes.length);
                for (Message message : read(format, null, null, damaged)) {
                    message.body()
                            .problem()
                            .ifPresent(problem -> assertThat(problem).startsWith("the body is not valid"));
                    assertThat(BodyText.of(message.body()).text()).isNotNull();
                }
            }
        });
    }

    @Test
    void recordsTakeTheirIdsFromTheMessage() {
        var whole = Message.of(Body.of("1\n\n2".getBytes(UTF_8), "application/jsonl"));

        assertThat(Records.of(whole, 9)).extracting(Message::id).containsOnlyNulls();
        assertThat(Records.of(whole.withHeaders(Map.of("idempotency-key", "k")), 9))
                .extracting(Message::id)
                .containsExactly("k#0", "k#1");
    }
}
