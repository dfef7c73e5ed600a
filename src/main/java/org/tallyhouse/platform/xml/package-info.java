/** Streaming XML within fixed limits, and with no DOCTYPE. */
package org.tallyhouse.platform.xml;
