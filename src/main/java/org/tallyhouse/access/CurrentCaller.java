package org.tallyhouse.access;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.memory.RequestMemory;

/** The caller of the request that is being served. */
@RequestScoped
public class CurrentCaller {
  @Inject private RequestMemory memory;
  private @Nullable Caller caller;

  public Caller get() {
    return requireNonNull(caller, "The request was not authenticated");
  }

  public void set(Caller caller) {
    this.caller = caller;
    memory.chargeTo(caller.name());
  }
}
