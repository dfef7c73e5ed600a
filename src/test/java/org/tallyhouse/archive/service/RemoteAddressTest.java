package org.tallyhouse.archive.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.settings.Settings;

class RemoteAddressTest {
  @TempDir private Path home;

  private RemoteAddress address(String url, String user, String certificate) {
    Map<String, String> settings = new HashMap<>();
    settings.put("osi.order.service.url", url);
    settings.put("osi.order.service.user", user);
    settings.put("osi.order.service.password", "secret");
    settings.put("osi.order.service.certificate", certificate);
    return RemoteAddress.of(new Settings(settings::get), new Home(home)).orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/", "/api", "/api/ "})
  void theUrlMayEndAsPeopleEndIt(String end) {
    assertThat(address("https://localhost:9443" + end, "shop", null).server())
        .isEqualTo("https://localhost:9443");
  }

  @ParameterizedTest
  @CsvSource({
    "http://localhost:9080, shop, , osi.order.service.url",
    "localhost:9443, shop, , osi.order.service.url",
    "https://shop:secret@localhost, shop, , osi.order.service.url",
    "https://localhost, , , osi.order.service.user",
    "https://localhost, shop, none.pem, osi.order.service.certificate"
  })
  void badSettingsAreNamed(String url, String user, String certificate, String setting) {
    assertThatThrownBy(() -> address(url, user, certificate))
        .isInstanceOf(BadSetting.class)
        .hasMessageStartingWith("The setting " + setting)
        .hasMessageNotContaining("secret");
  }
}
