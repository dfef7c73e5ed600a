/** The background runtime: supervised threads, and calls with a deadline. */
package org.tallyhouse.platform.concurrent;
