package org.tallyhouse.platform.db;

/**
 * The part of a resource that a lock covers, from {@code low} to {@code high} inclusive. Two locks
 * exclude each other, whatever their names, if they cover overlapping ranges of the same resource.
 */
public record LockRange(String resource, long low, long high) {}
