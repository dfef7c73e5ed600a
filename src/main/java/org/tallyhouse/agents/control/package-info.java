/** What operators can see of agents and do to them, over REST and in the console. */
package org.tallyhouse.agents.control;
