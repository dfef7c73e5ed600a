/**
 * Runs before Liberty reads its configuration, and hands it the settings and secrets that it needs.
 */
package org.tallyhouse.launch;
