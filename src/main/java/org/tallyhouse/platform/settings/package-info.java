/** Typed settings, and the source that reads them from the home folder. */
package org.tallyhouse.platform.settings;
