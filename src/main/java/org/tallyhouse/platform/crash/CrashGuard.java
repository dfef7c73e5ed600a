package org.tallyhouse.platform.crash;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.tallyhouse.home.Home;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.Starting;
import org.tallyhouse.platform.Stopping;
import org.tallyhouse.platform.concurrent.Workers;
import org.tallyhouse.platform.values.Text;

/**
 * Finds the work that ends the process again and again, so that its owner can set it aside.
 *
 * <p>While a piece of work is under way, it has a note in the folder running/. The note is deleted
 * however the work ends, and at an orderly stop. So a note that is there already when work begins
 * was left by a crash. It is a file and not a row, because every message of a sender gets one.
 *
 * <p>Two rules spare innocent work. Work that has got further since the last crash begins its count
 * anew. And work that was under way at a crash then runs only one piece at a time, so the culprit
 * crashes the server again without those that ran beside it.
 */
@Service
public class CrashGuard {
  /** Work is given up once it has been under way at this many crashes in a row. */
  public static final int CRASHES = 3;

  /** How the message on work that has been set aside begins. */
  public static final String SET_ASIDE =
      "It has been set aside, because the server crashed %d times in a row while working on it."
          .formatted(CRASHES);

  private static final Logger LOG = Logger.getLogger(CrashGuard.class.getName());

  /** An older note is of work that another server has finished, or that was cancelled. */
  private static final Duration KEEP_NOTES = Duration.ofDays(14);

  private static final Duration TURN_POLL = Duration.ofMillis(100);

  private final Path folder;
  private final Workers workers;
  private final Semaphore suspectsTurn = new Semaphore(1);
  private final Set<Attempt> underWay = ConcurrentHashMap.newKeySet();
  private volatile boolean isStopping;

  @Inject
  public CrashGuard(Home home, Workers workers) {
    this.folder = home.privateFolder("running");
    this.workers = workers;
  }

  public void start(@Observes Starting event) {
    workers.every("crash-notes", Duration.ofDays(1), this::deleteOldNotes);
  }

  private void deleteOldNotes() throws IOException {
    long before = System.currentTimeMillis() - KEEP_NOTES.toMillis();
    try (Stream<Path> notes = Files.list(folder)) {
      notes.filter(note -> note.toFile().lastModified() < before).forEach(CrashGuard::delete);
    }
  }

  /** An orderly stop is no crash, even for work that does not end in time. */
  public void stop(@Observes Stopping event) {
    isStopping = true;
    underWay.forEach(attempt -> delete(attempt.note));
  }

  /**
   * Begins a piece of work that no other thread or server is doing. The caller closes the attempt.
   *
   * @param progress says how far the work has got, and differs once it has got further
   * @param patience how long work that was under way at a crash waits for its turn, before it is
   *     refused as busy
   */
  public Attempt begin(String name, String progress, Duration patience) {
    Path note = folder.resolve(DigestUtils.sha256Hex(name));
    String subject = name + '\n' + progress + '\n';
    int crashes = crashesIn(note, subject);
    if (crashes > 0 && crashes < CRASHES) {
      awaitTurn(patience);
      LOG.info(
          "Taking up %s, which was under way at %d crash(es)"
              .formatted(Text.plain(name, 200), crashes));
    }
    Attempt attempt = new Attempt(note, crashes);
    underWay.add(attempt);
    write(note, subject + (crashes + 1));
    if (isStopping) {
      delete(note);
    }
    return attempt;
  }

  private void awaitTurn(Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!suspectsTurn.tryAcquire()) {
      if (deadline - System.nanoTime() <= 0) {
        throw new Refusal(
            Refusal.Kind.BUSY, "Other work that a crash cut short is being finished first.");
      }
      workers.pause(TURN_POLL);
    }
  }

  /** A note holds its subject, and then the count that will be true if the process ends now. */
  private static int crashesIn(Path note, String subject) {
    try {
      String text = note.toFile().exists() ? Files.readString(note) : "";
      return text.startsWith(subject) ? Integer.parseInt(text.substring(subject.length())) : 0;
    } catch (IOException | NumberFormatException e) {
      LOG.log(Level.FINE, "A note on running work cannot be read", e);
      return 0;
    }
  }

  /** A full disk must not stop work that needs none, so a failure only leaves a crash uncounted. */
  private static void write(Path note, String text) {
    try {
      Files.write(note, text.getBytes(UTF_8));
    } catch (IOException e) {
      LOG.log(Level.FINE, "A note on running work cannot be written", e);
    }
  }

  private static void delete(Path note) {
    try {
      Files.deleteIfExists(note);
    } catch (IOException e) {
      LOG.log(Level.FINE, "A note on running work cannot be deleted", e);
    }
  }

  /** A piece of work, from its beginning until it is closed. */
  public final class Attempt implements AutoCloseable {
    private final Path note;
    private final int crashes;

    private Attempt(Path note, int crashes) {
      this.note = note;
      this.crashes = crashes;
    }

    /** Whether the caller must set the work aside instead of doing it. */
    public boolean isGivenUp() {
      return crashes >= CRASHES;
    }

    @Override
    public void close() {
      if (underWay.remove(this)) {
        delete(note);
        if (crashes > 0 && !isGivenUp()) {
          suspectsTurn.release();
        }
      }
    }
  }
}
