/** The order archive: moving closed orders into it, and reading and restoring them. */
package org.tallyhouse.archive;
