/** What runs leave behind: a row for each run, and the jobs that failed. */
package org.tallyhouse.agents.history;
