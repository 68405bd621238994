package io.hermes.e2e.console;

import io.hermes.testkit.Endpoints;
import io.hermes.testkit.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium. The console redraws as data arrives, so every step waits and tries again. */
final class Browser implements AutoCloseable {
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;

    Browser() {
        SELENIUM.setLevel(Level.SEVERE);
        var options = new ChromeOptions()
                .setBinary(Programs.require("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--window-size=1400,1000",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage")
                .addArguments(
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Programs.require("chromedriver").toFile())
                        .build(),
                options);
    }

    /** Opens an address with nobody signed in. */
    void openAfresh(String url) {
        if (driver.getCurrentUrl().startsWith("http")) {
            driver.executeScript("sessionStorage.clear()");
        }
        driver.get("about:blank");
        errors();
        driver.get(url);
    }

    /** Opens a page of a pod's console, such as {@code events?status=dead}, as an Operator. */
    void open(Endpoints pod, String page) {
        open(pod, page, Endpoints.ADMIN_TOKEN);
    }

    void open(Endpoints pod, String page, String token) {
        openAfresh(pod.adminUrl() + "/logo.svg");
        driver.executeScript("sessionStorage.setItem('hermes.token', arguments[0])", token);
        errors();
        driver.get(pod.adminUrl() + "/#/" + page);
        sees("Dead letters");
    }

    void back() {
        driver.navigate().back();
    }

    /** Sets the size of the page itself, which can be narrower than a window can. */
    void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    void inZone(ZoneId zone) {
        driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", zone.getId()));
    }

    /** Has requests to these addresses fail, such as <code>*&#47;api/v1/jobs*</code>. None lets all through again. */
    void block(String... patterns) {
        driver.executeCdpCommand("Network.enable", Map.of());
        driver.executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of(patterns)));
    }

    void signIn(String token) {
        sees("Sign in");
        type(token, Keys.ENTER);
    }

    /** Types into whatever has the focus. */
    void type(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Replaces the text of the field that this CSS selector finds, and leaves the focus in it. */
    void fill(String selector, String text) {
        Endpoints.eventually()
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(() -> {
                    var field = driver.findElement(By.cssSelector(selector));
                    field.clear();
                    field.sendKeys(text);
                });
    }

    /** Clicks the last link or button whose text starts so. */
    void click(String label) {
        click(By.xpath("(//*[self::a or self::button][not(@disabled)][starts-with(normalize-space(), '" + label
                + "')])[last()]"));
    }

    /** Clicks the page's first link to this address. */
    void follow(String href) {
        click(By.cssSelector("main a[href='" + href + "']"));
    }

    private void click(By found) {
        Endpoints.eventually()
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(() -> driver.findElement(found).click());
    }

    /** Waits for the page to show this text, and gives all of it. */
    String sees(String text) {
        return Endpoints.eventually().until(this::text, page -> page.contains(text));
    }

    /** Waits for this text to leave the page, and gives what is left. */
    String seesNo(String text) {
        return Endpoints.eventually().until(this::text, page -> !page.contains(text));
    }

    String text() {
        return (String) script("return document.body.innerText");
    }

    /** The text of each element that this CSS selector finds now. */
    List<String> texts(String selector) {
        var found = (List<?>)
                script("return [...document.querySelectorAll(arguments[0])].map(each => each.innerText)", selector);
        return found.stream().map(String::valueOf).toList();
    }

    Object script(String source, Object... arguments) {
        return driver.executeScript(source, arguments);
    }

    /** Waits until a script gives true. */
    void until(String source, Object... arguments) {
        Endpoints.eventually().alias(source).until(() -> Boolean.TRUE.equals(script(source, arguments)));
    }

    void screenshot(Path file) {
        try {
            Files.write(file, driver.getScreenshotAs(OutputType.BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Script errors, failed requests and breaches of the content security policy since the last call. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                // Chromium asks for this by itself on the logo's page, and the 404 can arrive after the console opened.
                .filter(message -> !message.contains("/favicon.ico "))
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
