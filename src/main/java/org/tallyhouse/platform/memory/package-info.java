/** The one budget of heap, from which requests and background work take their shares. */
package org.tallyhouse.platform.memory;
