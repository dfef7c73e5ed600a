/** The background runtime, and the limit on requests that hold a large document in memory. */
package org.tallyhouse.platform.concurrent;
