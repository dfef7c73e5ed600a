/** The agents' REST resource and metrics. */
package org.tallyhouse.agents.web;
