/** The declarations of the entities that integrations exchange, and their rows and results. */
package org.tallyhouse.platform.schema;
