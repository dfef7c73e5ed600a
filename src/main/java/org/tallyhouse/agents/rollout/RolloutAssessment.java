package org.tallyhouse.agents.rollout;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tallyhouse.agents.criteria.VersionRange;
import org.tallyhouse.api.PendingJobs;

/**
 * Works out, from the agents' pending jobs and the live versions, which jobs no server would take
 * and which versions are safe to stop.
 */
final class RolloutAssessment {
  private final Map<Long, List<String>> servers = new TreeMap<>();
  private final Map<Long, Long> pending = new HashMap<>();
  private final Map<Long, Long> stranded = new HashMap<>();
  private final Map<Long, List<String>> obstacles = new HashMap<>();

  RolloutAssessment(List<ServerTable.Server> live) {
    live.forEach(server -> at(servers, server.version()).add(server.name()));
  }

  /**
   * Adds the jobs of one set of criteria.
   *
   * @param rangesByVersion the live versions that have the agent, with the rows that each takes
   */
  void addJobs(String id, Map<Long, VersionRange> rangesByVersion, List<PendingJobs.Count> counts) {
    for (PendingJobs.Count count : counts.stream().filter(each -> each.jobs() > 0).toList()) {
      long stamp = requireNonNullElse(count.rolloutVersion(), VersionRange.UNSTAMPED);
      List<Long> able = versionsTaking(new VersionRange(stamp, stamp), rangesByVersion);
      String jobs =
          "%s has %d pending of %s"
              .formatted(id, count.jobs(), stamp < 0 ? "no version" : "version " + stamp);
      pending.merge(stamp, count.jobs(), Long::sum);
      if (able.isEmpty()) {
        stranded.merge(stamp, count.jobs(), Long::sum);
        at(obstacles, stamp).add(jobs + ", which no live version takes.");
      } else if (able.size() == 1) {
        at(obstacles, able.getFirst()).add(jobs + ", which no other live version takes.");
      }
    }
  }

  /**
   * Adds criteria whose agent does not count its jobs by version. Any version may then have jobs,
   * so one whose rows no other version takes is not safe to stop.
   */
  void addUncounted(String id, Map<Long, VersionRange> rangesByVersion) {
    rangesByVersion.forEach((version, range) -> {
      if (!range.equals(VersionRange.ALL) && versionsTaking(range, rangesByVersion).size() == 1) {
        at(obstacles, version)
            .add(id + " does not count its jobs by version, and no other takes the same rows.");
      }
    });
  }

  /** Adds criteria that this server cannot judge, for the versions that run them. */
  void addUnknown(String id, Set<Long> versions) {
    versions.forEach(version ->
        at(obstacles, version)
            .add("This server cannot judge " + id + "; ask one of that version."));
  }

  private static List<Long> versionsTaking(
      VersionRange rows, Map<Long, VersionRange> rangesByVersion) {
    return rangesByVersion.entrySet().stream()
        .filter(taker -> taker.getValue().contains(rows))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The versions that have live servers or pending jobs, newest first. */
  List<Rollout.Version> versions() {
    return Stream.concat(servers.keySet().stream(), pending.keySet().stream())
        .distinct()
        .sorted(Comparator.reverseOrder())
        .map(version ->
            new Rollout.Version(
                version == VersionRange.UNSTAMPED ? null : version.toString(),
                servers.getOrDefault(version, List.of()).size(),
                servers.getOrDefault(version, List.of()),
                pending.getOrDefault(version, 0L),
                stranded.getOrDefault(version, 0L),
                !obstacles.containsKey(version),
                obstacles.getOrDefault(version, List.of())))
        .toList();
  }

  private static List<String> at(Map<Long, List<String>> lists, long version) {
    return lists.computeIfAbsent(version, _ -> new ArrayList<>());
  }
}
