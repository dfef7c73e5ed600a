package org.tallyhouse.reprocess;

import org.tallyhouse.access.Caller;
import org.tallyhouse.platform.Exported;
import org.tallyhouse.platform.db.Transaction;

/** How a feature handles its parked messages. The error passed in is always open and locked. */
@Exported
public interface Reprocessor {
  /** The name under which the feature parks its messages. */
  String service();

  /** Tries the message again, and either settles the error or keeps it open with new problems. */
  void reprocess(Transaction tx, ReprocessError error, Caller by);

  /** Gives the message up, and settles the error. */
  void ignore(Transaction tx, ReprocessError error, Caller by);
}
