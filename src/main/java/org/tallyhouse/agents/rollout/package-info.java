/** Which servers and rollout versions are live, and which of them are safe to stop. */
package org.tallyhouse.agents.rollout;
