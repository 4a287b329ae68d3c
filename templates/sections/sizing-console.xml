<!-- The console's lines for each service and training run that is sized. A plan answers for its own projects. -->
<template version="1">
  <each kind="workload" where="question and not it.all.project" limit="8">
    <if test="question = 'service'">
      <p><s test="all.workload[question].second">{name}:</s> <include name="says-service-answer"/></p>
      <p from="best_api[gpus_from or gpus_never]"><include name="says-crossing"/></p>
      <p test="best_sizing.sweep.speed_basis = 'stated'">The GPUs’ speed is stated, with no log behind it.</p>
      <section title="{name}, by the month">
        <list>
          <item from="it.all.sizing" order="rank_cost" where="rank_cost" distinct="offer" limit="5">
            {offer}: {replicas} {plural(replicas, 'replica', 'replicas')} on {gpus} {plural(gpus, 'GPU', 'GPUs')}, {bill|short}
          </item>
          <item from="it.all.api_bill" order="cost_per_month" limit="5">{name}: {cost_per_month|short}</item>
        </list>
      </section>
    </if>
    <else>
      <p><include name="says-training-answer"/></p>
      <section title="{name}, on each offer" test="it.all.job[rank_cost].second">
        <list>
          <item from="it.all.job" order="rank_cost" where="rank_cost" distinct="offer" limit="8">
            {offer}: <s test="speed_is = 'estimated'">an estimated</s> {cost}<s> ({fast_cost} to {slow_cost})</s><s>, {gpus}
            {plural(gpus, 'GPU', 'GPUs')}</s><s>, {days}</s><s test="speed_is = 'stated'">, at an assumed speed</s>
          </item>
        </list>
      </section>
    </else>
  </each>
</template>
