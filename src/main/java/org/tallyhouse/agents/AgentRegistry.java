package org.tallyhouse.agents;

import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.tallyhouse.agents.criteria.CriteriaRules;
import org.tallyhouse.agents.criteria.StoredCriteria;
import org.tallyhouse.api.AbstractAgent;
import org.tallyhouse.home.BadSetting;
import org.tallyhouse.platform.Refusal;
import org.tallyhouse.platform.Service;
import org.tallyhouse.platform.values.BadValue;

/** The agents that this server has, built in or from extensions. */
@Service
public final class AgentRegistry {
  private final Map<String, AbstractAgent<?>> agents = new TreeMap<>();

  @Inject
  AgentRegistry(@Any Instance<AbstractAgent<?>> builtIn, Extensions extensions) {
    this(builtIn);
    for (AbstractAgent<?> agent : extensions.load(AbstractAgent.class)) {
      add(agent);
    }
  }

  AgentRegistry(Iterable<AbstractAgent<?>> agents) {
    agents.forEach(this::add);
  }

  private void add(AbstractAgent<?> agent) {
    String name = agent.getClass().getName();
    String id = agent.getAgentId();
    try {
      StoredCriteria.checkId(id);
    } catch (BadValue e) {
      throw new BadSetting("The id \"%s\" of the agent %s %s.".formatted(id, name, e.getMessage()));
    }
    try {
      new CriteriaRules(agent).read(id, 0, Map.of());
    } catch (Refusal e) {
      throw new BadSetting("The agent " + name + " has a bad default. " + e.getMessage());
    }
    AbstractAgent<?> other = agents.put(id, agent);
    if (other != null) {
      throw new BadSetting(
          "The agents %s and %s have the same id %s."
              .formatted(other.getClass().getName(), name, id));
    }
  }

  public Set<String> ids() {
    return agents.keySet();
  }

  public Optional<AbstractAgent<?>> find(String agentId) {
    return Optional.ofNullable(agents.get(agentId));
  }
}
