/**
 * The life of a staging transaction up to its commit: who may use it, how it takes rows, and how it
 * joins the import queue.
 */
package org.tallyhouse.staging.transaction;
