/** The one reader for each kind of value, whichever way it arrives. */
package org.tallyhouse.platform.values;
