package org.tallyhouse.platform;

/** The CDI event that tells features to end their work. Workers and the database still run. */
public record Stopping() {}
