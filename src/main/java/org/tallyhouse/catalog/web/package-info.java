/** The REST resource for the catalog. */
package org.tallyhouse.catalog.web;
