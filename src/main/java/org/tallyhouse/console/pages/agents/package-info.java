/** The pages for agents and rollout versions. */
package org.tallyhouse.console.pages.agents;
