/**
 * All that a custom agent or user exit compiles against, shipped as tallyhouse-api.jar. Start at
 * {@link org.tallyhouse.api.AbstractAgent}.
 */
package org.tallyhouse.api;
