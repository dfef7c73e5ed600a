/** The stored criteria of agents, and the rules for their values. */
package org.tallyhouse.agents.criteria;
