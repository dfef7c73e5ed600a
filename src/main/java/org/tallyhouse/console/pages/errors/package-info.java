/** The pages for reprocess errors. */
package org.tallyhouse.console.pages.errors;
