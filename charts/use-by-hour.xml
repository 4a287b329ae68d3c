<!-- Mean use in each hour of the week. -->
<chart version="1" type="heat" test="most(usage.week, gpus).gpus > least(usage.week, gpus).gpus">
  <let name="top" value="most(usage.week, gpus)"/>
  <let name="bottom" value="least(usage.week, gpus)"/>
  <title>Use is highest on {top.day} at {top.hour}:00, and lowest on {bottom.day} at {bottom.hour}:00</title>
  <x title="Hour of the day, in {usage.zone or 'the files’ own time'}"/>
  <y title="Mean GPUs"/>
  <series><point from="usage.week" label="{day}" x="hour" y="gpus"/></series>
</chart>
