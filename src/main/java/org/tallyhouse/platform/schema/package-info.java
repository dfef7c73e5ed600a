/** How an entity of bulk data is declared, and the rows and results that follow from that. */
package org.tallyhouse.platform.schema;
