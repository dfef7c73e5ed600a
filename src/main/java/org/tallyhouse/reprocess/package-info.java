/**
 * Messages that could not be used: kept with their problems until an operator edits, reprocesses or
 * ignores them.
 */
package org.tallyhouse.reprocess;
