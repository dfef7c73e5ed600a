package org.tallyhouse.staging.soap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.tools.ws.wscompile.WsimportTool;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tallyhouse.testing.Programs;
import org.tallyhouse.testing.ServerTest;

/** Runs each client in examples/staging against the server, over HTTPS where it can. */
class ExampleClientsIT extends ServerTest {
  private static final Path EXAMPLES = Path.of("examples/staging").toAbsolutePath();
  private static final String SEQUENCE =
      """
      saved 2, rejected 1
      row 3 (#-3): Name is required.
      Processed
      #-1 Created
      #-2 Created
      #-3 Rejected
      exported #-1: Desk lamp
      exported #-2: Café table
      fault TransactionClosed
      """;

  private static SoapClient integration;

  @TempDir Path folder;

  @BeforeEach
  void createIntegration() {
    if (integration == null) {
      integration = new SoapClient(server(), unique("examples"));
    }
  }

  @Test
  void generatedJavaClient() {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    String[] arguments = {
      "-extension",
      "-quiet",
      "-Xnocompile",
      "-p",
      "staging",
      "-s",
      folder.toString(),
      "-d",
      folder.toString(),
      "-b",
      EXAMPLES.resolve("java/bindings.xml").toString(),
      server().http() + "services/StagingTablesService?wsdl"
    };
    assertThat(new WsimportTool(log).run(arguments)).as("%s", log).isTrue();
    String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
    int errors =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                log,
                log,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                classPath,
                "-d",
                folder.toString(),
                folder.resolve("staging/package-info.java").toString(),
                EXAMPLES.resolve("java/example/ImportArticles.java").toString());
    assertThat(errors).as("%s", log).isZero();

    ProcessBuilder java =
        command(
            server().http(),
            Programs.java(),
            "-XX:TieredStopAtLevel=1",
            "-Dfile.encoding=UTF-8",
            "-cp",
            classPath,
            "example.ImportArticles");

    assertThat(Programs.run(java)).endsWith(SEQUENCE.replace("#", "JAVA"));
  }

  @Test
  @Tag("external")
  void zeep() {
    // Debian's python3-zeep is for Debian's Python, which need not be the first on the PATH.
    String python = System.getProperty("test.python", "/usr/bin/python3");

    assertThat(Programs.run(overHttps(python, example("python/import_articles.py"))))
        .endsWith(SEQUENCE.replace("#", "PY"));
  }

  @Test
  @Tag("external")
  void nodeSoap() {
    assertThat(Programs.run(overHttps("node", example("node/import-articles.js"))))
        .endsWith(SEQUENCE.replace("#", "JS"));
  }

  @Test
  @Tag("external")
  void wcfWithEitherBinding() {
    for (String binding : List.of("BasicHttp", "WSHttp")) {
      ProcessBuilder wcf = wcf("-Binding", binding);
      assertThat(Programs.run(wcf))
          .isEqualTo(SEQUENCE.replace("#", binding.toUpperCase(Locale.ROOT)));

      wcf.environment().put("TALLYHOUSE_PASSWORD", "wrong");
      assertThat(Programs.run(wcf)).isEqualTo("fault AuthenticationFailed\n");
    }
  }

  @Test
  @Tag("external")
  void wcfWithSecureConversationIsToldTheFix() {
    ProcessBuilder wcf = wcf("-Binding", "WSHttp", "-EstablishSecurityContext");

    assertThatThrownBy(() -> Programs.run(wcf))
        .hasMessageContaining("set EstablishSecurityContext to false");
  }

  private static ProcessBuilder wcf(String... options) {
    ProcessBuilder command =
        overHttps("pwsh", "-NoProfile", "-File", example("wcf/Import-Articles.ps1"));
    command.command().addAll(List.of(options));
    command.environment().put("POWERSHELL_TELEMETRY_OPTOUT", "1");
    return command;
  }

  private static String example(String file) {
    return EXAMPLES.resolve(file).toString();
  }

  private static ProcessBuilder overHttps(String... words) {
    String file = server().home().resolve("keys/server.pem").toString();
    ProcessBuilder command = command(server().https(), words);
    List.of("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS")
        .forEach(name -> command.environment().put(name, file));
    return command;
  }

  private static ProcessBuilder command(URI server, String... words) {
    ProcessBuilder command = new ProcessBuilder(words);
    command
        .command()
        .addAll(List.of(server.toString().replaceFirst("/$", ""), integration.systemGuid));
    command.environment().put("TALLYHOUSE_USER", integration.user);
    command.environment().put("TALLYHOUSE_PASSWORD", SoapClient.PASSWORD);
    command.environment().put("LC_ALL", "C.UTF-8");
    return command;
  }
}
