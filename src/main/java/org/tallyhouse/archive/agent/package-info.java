/** The agent ORDER_ARCHIVE, which sends closed orders to the Archive Service. */
package org.tallyhouse.archive.agent;
