package org.tallyhouse.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** Packaged servers that share a PostgreSQL database, an outside broker and a drop folder. */
public final class Cluster implements AutoCloseable {
  public static final String ADMIN_PASSWORD = "cluster-password";

  private final BrokerProcess broker;
  private final List<ServerProcess> servers = new ArrayList<>();

  /** Unpacks a server for each set of further settings. */
  public Cluster(String name, String databaseUrl, List<Map<String, String>> settings)
      throws IOException {
    Path shared = Path.of("target/packaged", name).toAbsolutePath();
    FileUtils.deleteDirectory(shared.toFile());
    broker = new BrokerProcess(shared.resolve("broker"));
    for (Map<String, String> own : settings) {
      Map<String, String> all = new HashMap<>(own);
      all.put("tallyhouse.db.url", databaseUrl);
      all.put("tallyhouse.broker.url", "tcp://127.0.0.1:" + broker.port());
      all.put("tallyhouse.broker.user", "tallyhouse");
      all.put("tallyhouse.broker.password", BrokerProcess.PASSWORD);
      all.put("tallyhouse.jms.port", Integer.toString(broker.port()));
      ServerProcess server = ServerProcess.unpack(name + "-" + servers.size(), all);
      Path home = server.installation().home();
      Files.createSymbolicLink(
          home.resolve("inventory"), Files.createDirectories(shared.resolve("inventory")));
      Files.writeString(home.resolve("admin-password"), ADMIN_PASSWORD);
      // For the tests' senders, which look here.
      Files.writeString(home.resolve("jms-password"), BrokerProcess.PASSWORD);
      servers.add(server);
    }
  }

  /** Starts all servers at the same moment. */
  public Cluster start() {
    servers.forEach(ServerProcess::launch);
    servers.forEach(ServerProcess::awaitReady);
    return this;
  }

  public BrokerProcess broker() {
    return broker;
  }

  public List<ServerProcess> servers() {
    return servers;
  }

  @Override
  public void close() {
    servers.forEach(ServerProcess::kill);
    broker.close();
  }
}
