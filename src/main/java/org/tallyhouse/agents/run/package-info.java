/** One run of an agent: its lock, its threads, and the loop that fetches and executes its jobs. */
package org.tallyhouse.agents.run;
