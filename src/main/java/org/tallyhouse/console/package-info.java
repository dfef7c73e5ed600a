/** The frame of the operators' console: sessions, forms, addresses and formats. */
package org.tallyhouse.console;
