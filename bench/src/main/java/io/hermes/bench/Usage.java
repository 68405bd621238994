package io.hermes.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** What processes have used, from Linux's /proc. */
public final class Usage {
    private static final int MICROS_PER_TICK = 10_000;

    private Usage() {}

    /** User and system time, with that of the children that have ended. */
    public static long cpuMicros(List<ProcessHandle> processes) {
        long ticks = 0;
        for (ProcessHandle process : processes) {
            try {
                String stat = Files.readString(proc(process, "stat"));
                String[] afterName = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
                ticks += IntStream.rangeClosed(11, 14)
                        .mapToLong(field -> Long.parseLong(afterName[field]))
                        .sum();
            } catch (IOException ended) {
                // Its time has passed to its parent.
            }
        }
        return ticks * MICROS_PER_TICK;
    }

    /** The most resident memory that any one of the processes has had. */
    public static double peakMegabytes(List<ProcessHandle> processes) {
        return processes.stream().mapToDouble(Usage::peakMegabytes).max().orElse(Double.NaN);
    }

    private static double peakMegabytes(ProcessHandle process) {
        try {
            String line = Files.readAllLines(proc(process, "status")).stream()
                    .filter(candidate -> candidate.startsWith("VmHWM:"))
                    .findFirst()
                    .orElseThrow();
            return Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path proc(ProcessHandle process, String file) {
        return Path.of("/proc", Long.toString(process.pid()), file);
    }

    /** What a full collection leaves in these JVMs. The last line of a class histogram ends in its total bytes. */
    static double liveHeapMegabytes(List<ProcessHandle> processes) throws IOException {
        long bytes = 0;
        for (ProcessHandle process : processes) {
            String jcmd =
                    Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
            Process histogram = new ProcessBuilder(jcmd, Long.toString(process.pid()), "GC.class_histogram").start();
            String lines = new String(histogram.getInputStream().readAllBytes(), UTF_8).strip();
            bytes += Long.parseLong(lines.substring(lines.lastIndexOf(' ') + 1));
        }
        return bytes / 1e6;
    }
}
