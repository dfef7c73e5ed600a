package org.tallyhouse.access;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.RequestScoped;
import org.jspecify.annotations.Nullable;

/** The caller of the request that is being served. */
@RequestScoped
public class CurrentCaller {
  private @Nullable Caller caller;

  public Caller get() {
    return requireNonNull(caller, "The request was not authenticated");
  }

  public void set(Caller caller) {
    this.caller = caller;
  }
}
