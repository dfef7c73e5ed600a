/** The first page of the console, which lists what needs attention. */
package org.tallyhouse.console.pages.overview;
