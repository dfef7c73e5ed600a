/** Turns a sender's bytes into text, and refuses bytes that their encoding does not have. */
package org.tallyhouse.platform.encoding;
