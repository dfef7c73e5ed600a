/** What every feature stands on: settings, the life cycle, worker threads, refusals and paging. */
package org.tallyhouse.platform;
