package org.tallyhouse.inventory.intake.file;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.access.Caller;
import org.tallyhouse.inventory.intake.format.SupplyValues;
import org.tallyhouse.inventory.intake.receive.HeaderRules;
import org.tallyhouse.inventory.intake.receive.LoadDecisions;
import org.tallyhouse.inventory.load.Header;
import org.tallyhouse.inventory.load.Load;
import org.tallyhouse.inventory.load.LoadState;
import org.tallyhouse.inventory.load.LoadTable;
import org.tallyhouse.inventory.stock.attributes.Attributes;
import org.tallyhouse.platform.Problem;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.db.Database;
import org.tallyhouse.platform.db.Transaction;
import org.tallyhouse.platform.values.BadValue;
import org.tallyhouse.platform.xml.BadXml;

/**
 * Makes the load of a file from its root element, and fails loads for what is wrong with their
 * file.
 */
@Service
public class FileRegistry {
  /** What a file's root element says. */
  record Head(@Nullable String groupId, Header header, List<Problem> problems) {}

  private final Database database;
  private final HeaderRules headers;
  private final LoadDecisions decisions;

  @Inject
  public FileRegistry(Database database, HeaderRules headers, LoadDecisions decisions) {
    this.database = database;
    this.headers = headers;
    this.decisions = decisions;
  }

  /** Reads the root of a file whose content is at a path, which may still be that of its draft. */
  static Head head(StockFile file, Path path) {
    List<Problem> problems = new ArrayList<>();
    try (InputStream in = StockFile.open(path, file.isGzip())) {
      Attributes root = new Attributes(problems).add(Translator.atRoot(in, file.charset()));
      // A bad value here fails the file once, where it would otherwise park each of its messages.
      SupplyValues.ofRoot(root);
      return new Head(
          root.get(Header.GROUP_ID, Header::parseGroupId), Header.read(root, true), problems);
    } catch (BadXml e) {
      return new Head(null, Header.NONE, List.of(e.problem()));
    } catch (IOException | UncheckedIOException e) {
      return new Head(null, Header.NONE, List.of(unreadable(e)));
    }
  }

  static Problem unreadable(Exception failure) {
    return Problem.of(
        "The file cannot be read: " + requireNonNullElse(failure.getCause(), failure));
  }

  /** The file's load, which is made if this is the first time. It may have FAILED already. */
  Load register(StockFile file, @Nullable String sentBy) {
    return database.get(
        tx -> {
          Load load = LoadTable.ofFile(tx, file.token()).orElseGet(() -> create(tx, file, sentBy));
          if (sentBy != null && load.origin().sentBy() == null) {
            // Another server has found the upload in work/ first.
            LoadTable.lock(tx, load.id()).setSentBy(sentBy);
          }
          return load;
        });
  }

  private Load create(Transaction tx, StockFile file, @Nullable String sentBy) {
    Head head = head(file, file.path());
    List<Problem> problems = new ArrayList<>(head.problems());
    String groupId = requireNonNullElse(head.groupId(), file.token());
    Load earlier = LoadTable.lock(tx, groupId).orElse(null);
    if (earlier != null && file.token().equals(earlier.origin().fileToken())) {
      return earlier;
    }
    if (earlier != null && earlier.state().isVoid()) {
      earlier.releaseGroupId();
      tx.entities().flush();
    } else if (earlier != null) {
      BadValue why =
          new BadValue(
              "is already used by a load that is "
                  + earlier.state()
                  + "; use a new one, or leave it out");
      problems.add(Problem.of(null, Header.GROUP_ID, groupId, why, null));
      groupId = file.token();
    }
    Load load =
        tx.persist(
            new Load(
                groupId,
                new Load.Origin(Load.Source.FILE, file.name(), file.token(), sentBy),
                file.arrivedAt()));
    problems.addAll(headers.take(tx, load, head.header(), false));
    if (!problems.isEmpty()) {
      load.options().adopt(head.header(), false);
      fail(tx, load, problems);
    }
    return load;
  }

  /** Fails a load that is still open. */
  void fail(long loadId, Problem problem) {
    database.run(tx -> fail(tx, LoadTable.lock(tx, loadId), List.of(problem)));
  }

  private void fail(Transaction tx, Load load, List<Problem> problems) {
    if (load.state().isOpen()) {
      String reason =
          problems.stream().map(FileRegistry::withLine).collect(Collectors.joining(" "));
      decisions.abandon(tx, load, LoadState.FAILED, reason, Caller.SYSTEM);
    }
  }

  private static String withLine(Problem problem) {
    boolean said = problem.line() == null || problem.cause().contains("line " + problem.line());
    return said ? problem.cause() : "At line " + problem.line() + ": " + problem.cause();
  }
}
