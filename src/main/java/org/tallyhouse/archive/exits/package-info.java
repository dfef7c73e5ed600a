/** Calls to the user exits that keep custom data with an archived order. */
package org.tallyhouse.archive.exits;
