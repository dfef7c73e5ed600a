/**
 * Runs agents: their criteria, schedules, locks, retries and rollout versions, and the extensions
 * that bring them. A feature adds an agent by making it a {@code @Service}.
 */
package org.tallyhouse.agents;
