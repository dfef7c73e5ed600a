package org.tallyhouse.platform;

/** The CDI event that tells features to start their work. The database is migrated by then. */
public record Starting() {}
