/** The pages for integrations, their staging transactions and the catalog. */
package org.tallyhouse.console.pages.integrations;
