package org.tallyhouse.agents.history;

import org.jspecify.annotations.Nullable;
import org.tallyhouse.platform.Exported;

/**
 * Which failed jobs are meant; all, if nothing is given.
 *
 * @param text a part of the cause, in any letter case
 */
@Exported
public record FailureFilter(@Nullable String jobKey, @Nullable String text) {}
