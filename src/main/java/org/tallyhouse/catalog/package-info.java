/** Articles, addresses and customers: the master data that integrations import and export. */
package org.tallyhouse.catalog;
