/**
 * Runs agents. This package has what a feature or an extension plugs into: a feature adds an agent
 * by making it a {@code @Service}.
 *
 * <p>Every second, {@code schedule} reads the stored {@code criteria} and asks {@code run} for the
 * runs that are due. A run takes its lock, fetches and executes jobs, and records its result in
 * {@code history}. {@code rollout} tracks the live versions, and operators act through {@code
 * control}.
 */
package org.tallyhouse.agents;
