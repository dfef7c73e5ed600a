package org.tallyhouse.platform.concurrent;

import java.io.IOException;

/** Background work that nobody waits for. Whatever it throws is logged. */
@FunctionalInterface
public interface Task {
  void run() throws IOException;
}
