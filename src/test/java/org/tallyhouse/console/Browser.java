package org.tallyhouse.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.tallyhouse.testing.Programs;

/** Headless Chromium, driven by what a person sees: labels, buttons and links. */
final class Browser implements AutoCloseable {
  private final URI console;
  private final ChromeDriver driver;

  Browser(URI console) {
    this.console = console;
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Programs.onPath("chromium").toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-sync",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-dev-shm-usage");
    if (Programs.AS_ROOT) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(Programs.onPath("chromedriver").toFile())
                .build(),
            options);
    display(1280, 860, "light");
  }

  void display(int width, int height, String theme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
  }

  Browser open(String address) {
    driver.get(console.resolve(address).toString());
    return this;
  }

  /** Logs in afresh, by keyboard. */
  Browser logIn(String user, String password) {
    driver.manage().deleteAllCookies();
    open("/");
    return leave(() -> field("User").sendKeys(user, Keys.TAB, password, Keys.ENTER));
  }

  WebElement field(String label) {
    return driver.findElement(
        By.xpath(
            "//label[span[.='%1$s']]/*[self::input or self::select] | //*[@aria-label='%1$s'][not(@role)]"
                .formatted(label)));
  }

  Browser type(String label, String text) {
    field(label).clear();
    field(label).sendKeys(text);
    return this;
  }

  /** Picks the first option of a drop-down whose text starts so. */
  Browser choose(String label, String option) {
    field(label).findElement(By.xpath(".//option[starts-with(., '%s')]".formatted(option))).click();
    return this;
  }

  /** Clicks a form's button twice, and waits for the page that follows. */
  Browser doubleClick(String button) {
    By path = By.xpath("//input[@type='submit'][@value='%s']".formatted(button));
    return leave(() -> new Actions(driver).doubleClick(driver.findElement(path)).perform());
  }

  /** Opens a page again and again, for what it would show by itself only after a long while. */
  void reloadsUntil(String address, String text) {
    soon().untilAsserted(() -> assertThat(open(address).text("main")).contains(text));
  }

  /** Clicks the first link or button whose text starts so, and waits for the page that follows. */
  Browser follow(String text) {
    return leave(() -> click(text));
  }

  /** Clicks something that stays on the page. A live page may swap it meanwhile. */
  Browser click(String text) {
    String path =
        "//main//*[self::a or self::button or self::summary or self::label][starts-with(normalize-space(translate(., '\u00a0', ' ')), '%1$s')] | //input[@type='submit'][starts-with(@value, '%1$s')]";
    soon().untilAsserted(() -> driver.findElement(By.xpath(path.formatted(text))).click());
    return this;
  }

  private Browser leave(Runnable action) {
    script("window.left = false");
    action.run();
    soon()
        .until(() ->
            (Boolean)
                script("return window.left === undefined && document.readyState === 'complete'"));
    return this;
  }

  Browser sees(String... texts) {
    soon().untilAsserted(() -> assertThat(text("main")).contains(texts));
    return this;
  }

  String text(String selector) {
    return driver.findElement(By.cssSelector(selector)).getText();
  }

  int count(String selector) {
    return driver.findElements(By.cssSelector(selector)).size();
  }

  Object script(String script) {
    return driver.executeScript(script);
  }

  /** What has gone wrong in the browser since this was last asked, such as a refused script. */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  void screenshot(Path file) throws IOException {
    FileUtils.writeByteArrayToFile(file.toFile(), driver.getScreenshotAs(OutputType.BYTES));
  }

  private static org.awaitility.core.ConditionFactory soon() {
    return await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofSeconds(Long.getLong("test.patience.seconds", 60)))
        .ignoreExceptionsInstanceOf(WebDriverException.class);
  }

  @Override
  public void close() {
    driver.quit();
  }
}
