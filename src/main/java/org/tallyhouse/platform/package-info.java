/** What all features share: database access, settings, threads, paging and value readers. */
package org.tallyhouse.platform;
