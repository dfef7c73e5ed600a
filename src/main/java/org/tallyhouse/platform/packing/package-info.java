/** Packing and compressing values into the bytes that are stored in the database. */
package org.tallyhouse.platform.packing;
