package org.tallyhouse.access.integrations;

import java.util.List;

/**
 * An integration: another system that imports and exports in bulk.
 *
 * @param users those who may act for it
 */
public record ExternalSystem(
    long externalSystemId,
    String externalSystemGuid,
    String name,
    String description,
    List<String> users,
    List<String> imports,
    List<String> exports) {}
