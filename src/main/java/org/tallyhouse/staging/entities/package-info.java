/** The entities that integrations exchange, and where each is imported to and exported from. */
package org.tallyhouse.staging.entities;
