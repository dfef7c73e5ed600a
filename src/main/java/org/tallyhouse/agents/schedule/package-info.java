/** Decides when the criteria of an agent are due, and has them run. */
package org.tallyhouse.agents.schedule;
