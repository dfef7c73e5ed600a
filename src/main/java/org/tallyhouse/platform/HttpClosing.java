package org.tallyhouse.platform;

/**
 * The CDI event that the server has stopped listening on a port, and now waits for the calls that
 * are under way. In an orderly stop, {@link Stopping} may come only after that wait.
 */
public record HttpClosing() {}
