/** Background threads, and the limit on requests that hold much in memory. */
package org.tallyhouse.platform.concurrent;
